package textio

import (
	"net/url"
	"regexp"
	"strings"
)

// IsURL reports whether a name is an address on the web, and not a path.
func IsURL(name string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(name), "://")
	return found && (scheme == "http" || scheme == "https")
}

// Redact returns a path or a URL as a message may show it. A URL loses its
// user, password and query, as the signature of a signed URL lies there.
func Redact(name string) string {
	if !IsURL(name) {
		return name
	}
	u, err := url.Parse(name)
	if err != nil {
		return "the URL"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// urlInText matches a URL up to a space or a quote, without the punctuation that follows it.
var urlInText = regexp.MustCompile(`(?i)https?://[^\s"']*[^\s"':;,.]`)

// RedactAll is [Redact] for every URL in a message.
func RedactAll(text string) string { return urlInText.ReplaceAllStringFunc(text, Redact) }
