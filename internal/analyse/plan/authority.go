package plan

import (
	"cmp"
	"context"
	"time"

	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// An authority issues the service's chains under other schemes. It must be closed.
type authority struct {
	code           codeBase
	server, client chain.Chain
	// keys has one key for each scheme, since some take long to make.
	keys map[string]*triedKey
}

// A triedKey has signed trialMessage, which took so much CPU time.
type triedKey struct {
	*chain.Key
	signature []byte
	signTime  time.Duration
}

var trialMessage = []byte("a transcript")

func newAuthority(s Service, code codeBase) (a *authority, err error) {
	a = &authority{code: code, keys: map[string]*triedKey{}}
	if s.Chain == nil {
		a.server, err = sampleChain(s.Certificates)
	} else {
		a.server = s.Chain[:s.Certificates]
	}
	if err == nil && s.ClientCertificates > 0 {
		a.client, err = sampleChain(s.ClientCertificates)
	}
	return a, err
}

func sampleChain(n int) (chain.Chain, error) {
	sent, _, err := chain.Sample(sampleScheme, n)
	if err != nil {
		return nil, err
	}
	return chain.FromDER(sent.Certificate)
}

func (a *authority) close() {
	for _, key := range a.keys {
		key.Close()
	}
}

func (a *authority) key(scheme string) (*triedKey, error) {
	if key, ok := a.keys[scheme]; ok {
		return key, nil
	}
	impl, err := a.code.signer(scheme)
	if err != nil {
		return nil, err
	}
	key := new(triedKey)
	key.Key, err = chain.NewKey(impl)
	if err != nil {
		return nil, err
	}
	a.keys[scheme] = key
	key.signTime = stopwatch.New(stopwatch.OS).Time(1, func() { key.signature, err = key.Sign(trialMessage) }).Time
	return key, err
}

// asItIs returns a server's chain unchanged, with a client's of the same scheme.
func (a *authority) asItIs(server chain.Chain) (credentials, error) {
	key, err := a.key(server[0].Key)
	if err != nil {
		return credentials{}, err
	}
	client, err := a.client.Reissue(key.Key, key.Key)
	return credentials{server, client, len(key.signature)}, err
}

func (a *authority) issue(leafScheme, issuerScheme string) (credentials, error) {
	leaf, badLeaf := a.key(leafScheme)
	issuer, badIssuer := a.key(issuerScheme)
	if err := cmp.Or(badLeaf, badIssuer); err != nil {
		return credentials{}, err
	}
	server, badServer := a.server.Reissue(leaf.Key, issuer.Key)
	client, badClient := a.client.Reissue(leaf.Key, issuer.Key)
	return credentials{server, client, len(leaf.signature)}, cmp.Or(badServer, badClient)
}

// issueAll returns credentials for each scheme. Today's scheme keeps today's chain, unless the issuers are to change.
func (a *authority) issueAll(ctx context.Context, schemes []string, issuer string, today credentials) (all []credentials, err error) {
	for _, scheme := range schemes {
		c := today
		if scheme != today.signature() || issuer != "" {
			c, err = a.issue(scheme, cmp.Or(issuer, scheme))
		}
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		all = append(all, c)
	}
	return all, nil
}
