package tlshybrid

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/kemtest"
)

var groups = []Group{X25519MLKEM768(), SecP256r1MLKEM768(), SecP384r1MLKEM1024()}

func TestPromises(t *testing.T) {
	sizes := [][3]int{{1216, 1120, 64}, {1249, 1153, 64}, {1665, 1665, 80}}
	testenv.EachLevel(t, func(t *testing.T) {
		for i, g := range groups {
			t.Run(g.String(), kemtest.Subject[*DecapsulationKey, *EncapsulationKey]{
				Generate:   func() (*DecapsulationKey, error) { return GenerateKey(g) },
				Parse:      func(public []byte) (*EncapsulationKey, error) { return NewEncapsulationKey(g, public) },
				Zero:       new(DecapsulationKey),
				PublicSize: sizes[i][0], CiphertextSize: sizes[i][1], SharedSize: sizes[i][2],
			}.Check)
		}
	})
}

func TestZeroGroupIsRefused(t *testing.T) {
	var g Group
	_, generateErr := GenerateKey(g)
	_, parseErr := NewEncapsulationKey(g, nil)
	if generateErr == nil || parseErr == nil || g.String() != "" || g.EncapsulationKeySize()+g.CiphertextSize()+g.SharedKeySize() != 0 {
		t.Error("the zero value is taken for a group")
	}
}

func TestInvalidPartsAreRefused(t *testing.T) {
	for _, g := range groups {
		dk := testenv.Must(GenerateKey(g))
		ek := dk.EncapsulationKey()
		if ek.Group() != g {
			t.Errorf("a key of %v has the group %v", g, ek.Group())
		}
		public := ek.Bytes()
		lattice, _ := g.g.split(public, g.g.pointSize)
		lattice[0], lattice[1] = 3329&0xff, 3329>>8
		if _, err := NewEncapsulationKey(g, public); err == nil {
			t.Errorf("%v accepts an unreduced coefficient", g)
		}

		spoilers := map[string]func([]byte){
			"zero":          func(point []byte) { clear(point) },
			"off the curve": func(point []byte) { point[len(point)-1] ^= 1 },
			"compressed":    func(point []byte) { point[0] = 2 },
		}
		if g == X25519MLKEM768() {
			spoilers = map[string]func([]byte){
				"zero":  func(point []byte) { clear(point) },
				"p + 1": func(point []byte) { copy(point, "\xee"+strings.Repeat("\xff", 30)+"\x7f") },
			}
		}
		for name, spoil := range spoilers {
			public := ek.Bytes()
			_, ciphertext := ek.Encapsulate()
			for _, share := range [][]byte{public, ciphertext} {
				_, point := g.g.split(share, g.g.pointSize)
				spoil(point)
			}
			_, parseErr := NewEncapsulationKey(g, public)
			if shared, err := dk.Decapsulate(ciphertext); parseErr == nil || err == nil || shared != nil {
				t.Errorf("%v, with a point that is %s: errors %v and %v", g, name, parseErr, err)
			}
		}
	}
}
