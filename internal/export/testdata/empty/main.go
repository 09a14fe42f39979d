// Empty stands in for the player.
package main

func main() {}
