#compdef gosub
# Zsh completion for gosub. The commands and flags come from gosub's own help.

local gosub=${~words[1]} command=$words[2] previous=$words[CURRENT-1]
local -a choices

if ((CURRENT == 2)) || [[ $command == help ]]; then
    choices=(${(f)"$($gosub help | sed -nE 's/^    ([a-z]+) +/\1:/p')"})
elif [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($gosub help $command 2>/dev/null |
        sed -nE 's/^    (-[^ ]+)( [^ ]+)?  +/\1:/p')"})
elif [[ $previous == --after ]]; then
    choices=(${(f)"$($gosub dump passes | sed -E 's/ +/:/')"})
elif [[ $previous == dump ]]; then
    choices=(tokens ast types lowered llvm asm passes)
elif [[ $command == env ]]; then
    choices=(${(f)"$($gosub env | cut -d= -f1)"})
elif [[ $previous == -* ]]; then # the value of a flag whose help reads: --flag one|other
    choices=($($gosub help $command 2>/dev/null |
        awk -v flag=$previous '$1 == flag && gsub(/\|/, " ", $2) { print $2 }'))
fi

if (($#choices)); then
    _describe gosub choices
else
    _files
fi
