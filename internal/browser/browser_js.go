// Package browser is what code that runs in a browser needs beyond syscall/js.
package browser

import (
	"errors"
	"syscall/js"
)

// Await blocks until a promise settles. Any other value is returned as it is.
// A function that JavaScript calls must leave it to another goroutine.
func Await(promise js.Value) (result js.Value, err error) {
	if !promise.InstanceOf(js.Global().Get("Promise")) {
		return promise, nil
	}
	settled := make(chan struct{})
	settle := func(failed bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			if result = args[0]; failed {
				result, err = js.Undefined(), errorOf(result)
			}
			close(settled)
			return nil
		})
	}
	fulfil, reject := settle(false), settle(true)
	defer fulfil.Release()
	defer reject.Release()
	promise.Call("then", fulfil, reject)
	<-settled
	return result, err
}

// Promise runs work on a goroutine of its own, where it may block.
func Promise(work func() (any, error)) js.Value {
	executor := js.FuncOf(func(_ js.Value, args []js.Value) any {
		go func() {
			if result, err := work(); err != nil {
				args[1].Invoke(js.Global().Get("Error").New(err.Error()))
			} else {
				args[0].Invoke(result)
			}
		}()
		return nil
	})
	defer executor.Release()
	return js.Global().Get("Promise").New(executor)
}

// Catch makes an error of an exception that JavaScript has thrown. It must be deferred.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case js.Error:
		*err = errorOf(r.Value)
	default:
		panic(r)
	}
}

func errorOf(thrown js.Value) error {
	if thrown.Type() == js.TypeObject && thrown.Get("message").Truthy() {
		thrown = thrown.Get("message")
	}
	return errors.New(js.Global().Call("String", thrown).String())
}

// Array returns a copy of data as a Uint8Array.
func Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// Bytes returns a copy of a Uint8Array or a Uint8ClampedArray.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
