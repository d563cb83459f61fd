package slhdsa

// A node is a hash. Only its first n bytes have a meaning; the others may hold anything.
type node = [maxN]byte

// A link is a value on its way along a chain, with the address of its next hash.
type link struct {
	address address
	value   node
}

// maxLanes is the most hashes that a kernel computes side by side.
const maxLanes = 16

// A hasher computes the functions F, PRF, H and T of one key (sections 11.1 and 11.2),
// in batches. Each hashes PK.seed, an address, and one, two or more nodes.
type hasher struct {
	shape
	seed node // PK.seed, and then zeros
	sha2 midstates
}

func (h *hasher) start(p *Params, seed []byte) {
	h.shape = p.shape
	h.seed = node{}
	copy(h.seed[:], seed)
	if !p.shake {
		h.sha2.set(seed)
	}
}

// walkGeneric replaces each value by its hash under F, steps times over. Each step's
// address is the one after the last, but the links keep the address that they came with.
// PRF is one step of F, from SK.seed.
//
// A kernel fills its lanes with whatever follows the links. So they must have the
// capacity to reach a multiple of maxLanes, and the values there are lost.
func (h *hasher) walkGeneric(links []link, steps int) {
	if h.shake {
		h.walkSHAKE(links, steps)
	} else {
		h.walkSHA256(links, steps)
	}
}

// A batch is the inputs of H or T: records that each hold an address and as many nodes.
// A record has room for PK.seed before its address and for padding after its nodes, so
// it becomes a whole message where it is.
type batch struct {
	memory []byte
	stride int // from one record to the next
	size   int // of a record's nodes together
}

// Where a record's parts begin, and the strides that H and T need.
const (
	addressAt = maxN
	nodesAt   = addressAt + addressSize

	pairStride = 192
	longStride = nodesAt + maxChains*maxN + 160
)

func (b *batch) record(i int) []byte { return b.memory[i*b.stride:][:b.stride] }

// begin sets the address of record i. It returns that copy, and the memory for the nodes.
func (b *batch) begin(i int, a *address) (*address, []byte) {
	record := b.record(i)
	own := (*address)(record[addressAt:])
	*own = *a
	return own, record[nodesAt:]
}

// put writes a node at the start of nodes, and returns what follows its n bytes. It
// writes all of the array, which is faster than a copy of variable size, so a record's
// nodes must be put in order.
func (h *hasher) put(nodes []byte, value *node) []byte {
	*(*node)(nodes) = *value
	return nodes[h.n:]
}

// sumGeneric sets each node of dst to the hash of a record, under H or T.
func (h *hasher) sumGeneric(dst []node, b *batch) {
	switch {
	case h.shake:
		h.sumSHAKE(dst, b)
	case h.usesSHA512():
		h.sumSHA512(dst, b)
	default:
		h.sumSHA256(dst, b)
	}
}
