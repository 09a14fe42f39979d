package python

import "errors"

func startProcess(string) (Transport, error) { return nil, errors.New("this page has no Python") }
