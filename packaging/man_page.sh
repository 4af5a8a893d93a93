#!/bin/bash
# Prints the man page: gosub.1.in, with gosub's own help in place of the line COMMANDS.
#
#     packaging/man_page.sh GOSUB
set -euo pipefail

readonly gosub=$1

# Turns one command's help into roff. Two spaces or more part a flag from its description.
describe_command() {
    "$gosub" help "$1" | sed -E '
        s/\\/\\e/g; s/-/\\-/g; s/\x27/\\(aq/g; s/\^/\\(ha/g; s/`([^`]*)`/\\fB\1\\fR/g
        s/^\./\\\&./
        s/^Usage: (.*)/.SS "\1"/
        /^(Flags:)?$/d
        s/^    (\\-[^ ]+( [^ ]+)?)  +(.*)/.TP\n.B \1\n\3/
        s/^Examples:/.PP\nExamples:\n.EX/
        $a .EE'
}

describe_commands() {
    local command
    for command in $("$gosub" help | awk '/^    / { print $1 }'); do
        describe_command "$command"
    done
}

read -r _ _ version _ < <("$gosub" version)
sed -e "s/@VERSION@/$version/" -e '/^COMMANDS$/,$d' "$(dirname "$0")/gosub.1.in"
describe_commands
sed '1,/^COMMANDS$/d' "$(dirname "$0")/gosub.1.in"
