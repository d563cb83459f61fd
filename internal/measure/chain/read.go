package chain

import (
	"bytes"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/keyrace/keyrace/internal/base/lazy"
	"github.com/keyrace/keyrace/internal/base/textfile"
)

// MaxFileBytes is the size of the largest file that is read.
const MaxFileBytes = 1 << 20

// Read returns the chain in a file. Its errors name the file, and never quote it.
func Read(path string) (Chain, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.Decode(file), MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	c, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

var (
	boundary   = lazy.Regexp(`-----(BEGIN|END) (X509 )?CERTIFICATE-----`)
	privateKey = lazy.Regexp(`(?i)-(BEGIN|END) [A-Z0-9 ]*PRIVATE KEY`)
	// blanks is what may stand between two lines of PEM, in a file that was indented or joined from others.
	blanks = lazy.Regexp(`[\s\p{Zs}\x{FEFF}]*[\r\n][\s\p{Zs}\x{FEFF}]*`)
)

// Parse returns the chain in PEM text, or in DER, with its leaf first.
func Parse(text []byte) (Chain, error) {
	switch {
	case len(text) > MaxFileBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MB for a chain", MaxFileBytes>>20)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty; give the certificates that the server sends, in PEM")
	case privateKey().Match(text) || isPKCS8(text):
		return nil, errors.New("the file holds a private key, which is not needed; give a file with the certificates alone")
	}
	certificates, err := split(text)
	if err != nil {
		return nil, err
	}
	if len(certificates) > MaxCertificates {
		return nil, fmt.Errorf("it has %d certificates, and the limit is %d; give one server's chain, not a list of authorities",
			len(certificates), MaxCertificates)
	}
	c, err := FromDER(certificates)
	if err != nil {
		return nil, err
	}
	return c.sorted()
}

// isPKCS8 reports whether the data has the outline of a private key in DER, of any scheme.
func isPKCS8(data []byte) bool {
	var key struct {
		Version   int
		Algorithm pkix.AlgorithmIdentifier
		Key       []byte
	}
	_, err := asn1.Unmarshal(data, &key)
	return err == nil
}

// split returns the DER of each certificate. pem.Decode alone would pass over a damaged one.
func split(text []byte) (certificates [][]byte, err error) {
	marks := boundary().FindAllIndex(text, -1)
	for i := 0; i < len(marks); i += 2 {
		var block *pem.Block
		if i+1 < len(marks) {
			block, _ = pem.Decode(blanks().ReplaceAll(text[marks[i][0]:marks[i+1][1]], []byte("\n")))
		}
		if block == nil {
			return nil, fmt.Errorf("certificate %d is malformed: it is cut short, or its PEM is damaged", i/2+1)
		}
		certificates = append(certificates, block.Bytes)
	}
	if certificates != nil {
		return certificates, nil
	}
	parsed, err := x509.ParseCertificates(text)
	if err != nil {
		return nil, errors.New("it has no certificate; each must begin with the line -----BEGIN CERTIFICATE-----")
	}
	for _, certificate := range parsed {
		certificates = append(certificates, certificate.Raw)
	}
	return certificates, nil
}
