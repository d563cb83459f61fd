//go:build !amd64 || purego

package ring12289

func pack(dst *[PackedSize]byte, p *Poly)      { packGeneric(dst, p) }
func unpack(p *Poly, src *[PackedSize]byte)    { unpackGeneric(p, src) }
func binomial16(p *Poly, uniform *[4 * N]byte) { binomial16Generic(p, uniform) }
func binomial12(p *Poly, uniform *[3 * N]byte) { binomial12Generic(p, uniform) }

func (d *Domain) forward(p *Poly)            { d.forwardGeneric(p) }
func (d *Domain) mulAdd(dst, a, s, e *Poly)  { d.mulAddGeneric(dst, a, s, e) }
func (d *Domain) product(dst, a, s, e *Poly) { d.productGeneric(dst, a, s, e) }

func (d *Domain) hint(hint *[HintSize]byte, v *Poly, dither *[KeySize]byte) {
	d.hintGeneric(hint, v, dither)
}

func (d *Domain) reconcile(key *[KeySize]byte, v *Poly, hint *[HintSize]byte) {
	d.reconcileGeneric(key, v, hint)
}

func (Sampler) sampleGroups(_ *Poly, filled int, stream []byte) (int, []byte) { return filled, stream }
