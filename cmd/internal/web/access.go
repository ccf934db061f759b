package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
)

// Any site that the user visits can make the browser send requests to this server,
// in two ways. It can name the server's address, and then the browser says where the
// request comes from. Or it can point a name of its own at that address, and then the
// browser takes the server for a part of that site, but sends that name as the host.

// hostname returns the name in "name:port", in the form in which names are compared.
func hostname(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
}

// ownNames returns the names by which this computer knows itself, and by which a local network knows it.
func (s Server) ownNames() []string {
	name, _ := os.Hostname() // if there is none, addresses still work
	short, _, _ := strings.Cut(name, ".")
	return []string{"localhost", s.Host, name, short, short + ".local"}
}

func isAmong(host string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return hostname(name) == hostname(host) })
}

// knownHosts refuses a request by a name that another site may control. No site controls an address in figures.
func (a *api) knownHosts(next http.Handler) http.Handler {
	names := append(a.ownNames(), a.AllowedHosts...)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := hostname(r.Host)
		if _, err := netip.ParseAddr(name); err != nil && name != "" && !isAmong(r.Host, names) {
			http.Error(w, fmt.Sprintf("this server is not known as %.100q: open it by its address, or serve with --allow-host and that name", name), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// ownPage refuses a request from another site's page. [http.CrossOriginProtection]
// would let every GET through, and here a GET may cost seconds of work.
func (a *api) ownPage(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
		_, host, _ := strings.Cut(origin, "://")
		if site == "cross-site" || site == "same-site" || origin != "" && !strings.EqualFold(host, r.Host) && !isAmong(host, a.AllowedHosts) {
			http.Error(w, fmt.Sprintf("other sites may use only /%v and /%[1]v/mainline: if this is your proxy, serve with --allow-host and its name", a.rules), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// anyOrigin lets the scripts of other sites read a route, as chess tablebases do.
func anyOrigin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		next.ServeHTTP(w, r)
	})
}
