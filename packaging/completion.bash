# Bash completion for gosub. The commands and flags come from gosub's own help.

_gosub_listed() {
    "$1" help "${@:3}" 2>/dev/null | awk -v start="$2" '$0 ~ "^    " start { print $1 }'
}

_gosub_choices() {
    local gosub=$1 word=$2 previous=$3 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
        _gosub_listed "$gosub" '[a-z]'
    elif [[ $word == -* ]]; then
        _gosub_listed "$gosub" - "$command"
    elif [[ $previous == --after ]]; then
        "$gosub" dump passes | awk '{ print $1 }'
    elif [[ $previous == dump ]]; then
        echo tokens ast types lowered llvm asm passes
    elif [[ $command == env ]]; then
        "$gosub" env | cut -d= -f1
    elif [[ $previous == -* ]]; then # the value of a flag whose help reads: --flag one|other
        "$gosub" help "$command" 2>/dev/null |
            awk -v flag="$previous" '$1 == flag && gsub(/\|/, " ", $2) { print $2 }'
    fi
}

_gosub() {
    local gosub=${1/#\~/$HOME}
    mapfile -t COMPREPLY < <(compgen -W "$(_gosub_choices "$gosub" "$2" "$3")" -- "$2")
}

complete -o default -F _gosub gosub
