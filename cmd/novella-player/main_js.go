package main

import "github.com/novella-vn/novella/internal/web"

func main() { web.Main() }
