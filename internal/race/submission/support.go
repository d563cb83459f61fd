package submission

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

//go:embed c
var embedded embed.FS

// keccakHeader declares what keccak.c defines.
const keccakHeader = "keyrace_keccak.h"

// supportFiles returns our C code by path. The headers under include/ come last
// on the include path, for folders that expect a test suite to provide them.
var supportFiles = sync.OnceValue(func() map[string]string {
	files := map[string]string{
		"include/randombytes.h":       "#include \"rng.h\"\n",
		"include/crypto_declassify.h": "#define crypto_declassify(data, size) ((void)0)\n",
	}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(embedded, "c", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			text, _ := embedded.ReadFile(path)
			files[strings.TrimPrefix(path, "c/")] = string(text)
		}
		return nil
	})
	for _, folder := range []string{"libkeccak.a.headers", "libXKCP.a.headers", "keccak"} {
		for _, name := range []string{"SimpleFIPS202", "SP800-185", "KeccakHash", "KeccakSpongeWidth1600"} {
			files["include/"+folder+"/"+name+".h"] = "#include <" + keccakHeader + ">\n"
		}
	}
	for _, k := range kinds {
		text := "#include \"api.h\"\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n" + k.prototypes("") + "#ifdef __cplusplus\n}\n#endif\n"
		for _, size := range []string{"PUBLICKEYBYTES", "SECRETKEYBYTES", "CIPHERTEXTBYTES", "BYTES"} {
			text += fmt.Sprintf("#define %s_%s (CRYPTO_%[2]s)\n", k.stem, size)
		}
		files["include/"+k.stem+".h"] = text
	}
	for _, sign := range []string{"int", "uint"} {
		for bits := 8; bits <= 64; bits *= 2 {
			name := fmt.Sprint(sign, bits)
			files["include/crypto_"+name+".h"] = fmt.Sprintf("#include <stdint.h>\ntypedef %s_t crypto_%[1]s;\n", name)
		}
	}
	return files
})

// writeSupport puts our C code in a folder of the cache, unless it is there.
func writeSupport(cache string) (string, error) {
	folder := filepath.Join(cache, "support-"+digest(supportFiles()))
	for name, text := range supportFiles() {
		path := filepath.Join(folder, name)
		if existing, err := os.ReadFile(path); err == nil && string(existing) == text {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
		if err := writeFile(path, []byte(text)); err != nil {
			return "", err
		}
	}
	return folder, nil
}
