package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"

	"morris/cmd/internal/web"
)

// A manifest tells the scripts of the other files. page/site/host.js declares it for them.
type manifest struct {
	Pack  packFiles         `json:"pack"`
	Files map[string]string `json:"files"` // those of the version's folder, each with its digest
}

// pageFiles returns all the files of a site but its pack's, by name. All but the two whose addresses
// must stay lie in a folder that is named by their contents, so that no cache can mix two versions.
func pageFiles(program fs.FS, pack packFiles, sums []byte) (version string, named map[string][]byte, err error) {
	files := map[string][]byte{"pack.sums": sums}
	for _, from := range []fs.FS{web.Page, program} {
		err := fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name], err = fs.ReadFile(from, name)
			}
			return err
		})
		if err != nil {
			return "", nil, err
		}
	}
	files["page/transport.js"] = []byte(`export { send } from "./site/transport.js";` + "\n")

	// The script that tells of a missing version cannot lie in its folder. The one that starts the worker goes before the page's own.
	index := bytes.Replace(files["page/index.html"], []byte(` src="page/start.js">`), append([]byte(">\n"), files["page/start.js"]...), 1)
	files["page/index.html"] = bytes.Replace(index, []byte(`<script type="module"`), []byte(`<script type="module" src="page/site/channel.js"></script><script type="module"`), 1)

	hash := sha256.Sum256(manifestOf(pack, files))
	version = fmt.Sprintf("morris-%.8x", hash[:])
	index = bytes.ReplaceAll(files["page/index.html"], []byte(`="page/`), []byte(`="`+version+"/page/"))
	delete(files, "page/index.html")
	files["index.txt"] = index // for a stored copy, under a name that no host redirects
	files["manifest.json"] = manifestOf(pack, files)

	// A service worker can serve only the folder that it lies in.
	named = map[string][]byte{"index.html": index, "service-worker.js": bytes.Replace(files["page/site/service-worker.js"], []byte("{version}"), []byte(version), 1)}
	for name, data := range files {
		named[version+"/"+name] = data
	}
	return version, named, nil
}

func manifestOf(pack packFiles, files map[string][]byte) []byte {
	m := manifest{pack, map[string]string{}}
	for name, data := range files {
		hash := sha256.Sum256(data)
		m.Files[name] = "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
	}
	text, _ := json.Marshal(m) // it has only strings and numbers
	return text
}
