#!/bin/bash
# The page of gosub explain --html, in headless Chromium, with markup wherever a user can put it.
source "$(dirname "$0")/lib.bash"
tests=$(dirname "$0")/..

marked="<i>a&lt;'\"b.go"
cat >"$marked" <<'EOF'
package main

// <!-- <script> <img src=x> &amp; /*DATA*/
var text = "</script><script>ran = 1</script>"

func main() {
	var list []int
	seen := map[int]bool{}
	for i := range 5 {
		list = append(list, i)
		seen[i] = true
		seen[i+5] = true
	}
	bytes := []byte("<marquee>" + text)
	println(len(list), len(seen), len(bytes), other())
}
EOF
write $'\xff.go' 'package main' 'func other() int { return 1 }'

exits 0 gosub explain --html page.html --trace "$marked" $'\xff.go'
says '^5 10 42 1$'
holds test "$(grep -c '</script>' page.html)" = 2
holds test "$(grep -Ec 'https?:|<link|@import|url\(' page.html)" = 0
exits 0 gosub explain --html again.html "$marked" $'\xff.go'
exits 0 gosub explain --html third.html "$marked" $'\xff.go'
holds cmp again.html third.html

exits 0 gosub explain --html maps.html --trace "$tests/browser/fifty_lines.go"
holds test "$(stat -c %s maps.html)" -lt 150000

command -v chromium >"$LOGS/output" || fail "this test needs chromium: run make setup"
{ cat page.html && echo '<script>' && cat "$tests/browser/page.js" && echo '</script>'; } >tested.html
timeout 100 chromium --headless --no-sandbox --disable-gpu --user-data-dir="$LOGS/profile" \
    --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
    --window-size=1600,1200 --virtual-time-budget=5000 --dump-dom tested.html >dom.html 2>"$LOGS/output"
prints '<title>all checks hold</title>' grep -o -m1 '<title>.*</title>' dom.html
