package openssl

import (
	"runtime"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/modexp"
)

// exponentiations is the constant-time routine, which RSA and Diffie-Hellman use.
func exponentiations(c *library) map[string]bench.Implementation {
	var bn struct {
		BN_bin2bn, BN_bn2binpad, BN_free, BN_CTX_new, BN_CTX_free, BN_mod_exp_mont_consttime dynlib.Func
	}
	if err := c.Bind(&bn); err != nil {
		return nil
	}
	return modexp.Implementations(func(x, e, n []byte) (func() error, func() []byte, error) {
		// The task's C memory is freed once neither function can be called.
		task := &struct{ power, x, e, n, context pointer }{context: bn.BN_CTX_new.Call()}
		runtime.AddCleanup(task, func(context pointer) { bn.BN_CTX_free.Call(context) }, task.context)
		load := func(value []byte) pointer {
			number := bn.BN_bin2bn.Call(value, len(value), nil)
			runtime.AddCleanup(task, func(number pointer) { bn.BN_free.Call(number) }, number)
			return number
		}
		task.power, task.x, task.e, task.n = load(n), load(x), load(e), load(n)
		run := func() error {
			defer runtime.KeepAlive(task)
			return c.check("BN_mod_exp_mont_consttime", bn.BN_mod_exp_mont_consttime.Int(task.power, task.x, task.e, task.n, task.context, nil))
		}
		return run, func() []byte {
			defer runtime.KeepAlive(task)
			power := make([]byte, len(n))
			bn.BN_bn2binpad.Call(task.power, power, len(power))
			return power
		}, nil
	})
}
