package ring12289

import "testing"

func plainAbs(x int) int { return max(x, -x) }

// plainHint gives one group's hint as each scheme's authors define it.
func plainHint(d *Domain, v [4]int, dither int) (c [4]int) {
	atMost := func(x int, thresholds ...int) (count int) {
		for _, threshold := range thresholds {
			if threshold <= x {
				count++
			}
		}
		return count
	}
	var nearest, down [4]int
	sum := 0
	for j := range v {
		if d == NewHope {
			x := 8*v[j] + 4*dither
			nearest[j], down[j] = (x+Q)/(2*Q), x/(2*Q)
			sum += plainAbs(x - 2*Q*nearest[j])
		} else {
			x := 2*v[j] - dither
			nearest[j], down[j] = atMost(x, 3073, 9217, 15362, 21506), atMost(x, 6145, 12289, 18434)
			sum += 2 * plainAbs(2*x-Q*nearest[j])
		}
	}
	u, k := nearest, 0
	if sum >= 2*Q {
		u, k = down, 1
	}
	return [4]int{(u[0] - u[3]) & 3, (u[1] - u[3]) & 3, (u[2] - u[3]) & 3, (k + 2*u[3]) & 3}
}

// plainSum is the sum of distances that decides a group's bit.
func plainSum(v, c [4]int) (sum int) {
	for j := range v {
		t := 8*v[j] - Q*c[3]
		if j < 3 {
			t -= 2 * Q * c[j]
		}
		sum += min(plainAbs(t), plainAbs(t-8*Q), plainAbs(t+8*Q))
	}
	return sum
}

func group(v *Poly, hint *[HintSize]byte, i int) (entries, c [4]int) {
	for j := range entries {
		at := i + groups*j
		entries[j], c[j] = int(v[at]), int((hint[at/4]>>(at%4*2))&3)
	}
	return entries, c
}

func TestHint(t *testing.T) {
	// Every entry from 0 to Q − 1 comes up in some group with each dither bit.
	inputs := polys("hint", 0, Q-1, 1)
	for start := 0; start < Q && !testing.Short(); start += groups {
		for _, p := range polys(string(rune(start)), 0, Q-1, 4)[2:] {
			for i := range groups {
				p[i] = int16((start + i) % Q)
			}
			inputs = append(inputs, p)
		}
	}
	eachDomain(t, func(t *testing.T, d definition) {
		v := guarded(t, Poly{})
		hint := guarded(t, [HintSize]byte{})
		dither := guarded(t, [KeySize]byte{})
		for _, *v = range inputs {
			for flip := range 2 {
				for i := range dither {
					dither[i] = byte(i*73 ^ -flip)
				}
				d.Hint(hint, v, dither)
				for i := range groups {
					entries, got := group(v, hint, i)
					if want := plainHint(d.Domain, entries, int((dither[i/8]>>(i%8))&1)); got != want {
						t.Fatalf("the hint of %v is %v, want %v", entries, got, want)
					}
				}
			}
		}
	})
}

func TestReconcile(t *testing.T) {
	eachDomain(t, func(t *testing.T, d definition) {
		v := guarded(t, Poly{})
		hint := guarded(t, [HintSize]byte{})
		key := guarded(t, [KeySize]byte{})
		ties := 0
		check := func() {
			d.Reconcile(key, v, hint)
			for i := range groups {
				sum := plainSum(group(v, hint, i))
				if sum == 8*Q {
					ties++
				}
				// The two schemes break a tie in opposite ways.
				if want := sum < 8*Q || sum == 8*Q && d.Domain == LN16; want != ((key[i/8]>>(i%8))&1 == 1) {
					t.Fatalf("the bit of a group at distance %d is not %v", sum, want)
				}
			}
		}
		for i := range groups { // sums from 8·(Q − 128) to 8·(Q + 127)
			v[i], v[i+groups], v[i+2*groups] = Q/2, 3000, int16(Q-Q/2-3000-128+i)
		}
		check()
		for k, p := range polys("reconcile", 0, Q-1, 50) {
			*v = p
			for i := range hint {
				hint[i] = byte((i + k) * (i/64*2 + 1))
			}
			check()
		}
		if ties == 0 {
			t.Error("no group was tied")
		}
	})
}
