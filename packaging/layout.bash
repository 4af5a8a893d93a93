# Everything that an installation owns, relative to its prefix.
# shellcheck disable=SC2034
readonly EXECUTABLE=bin/gosub
readonly LIBRARY=lib/gosub
readonly DOCUMENTS=share/doc/gosub
readonly MAN_PAGE=share/man/man1/gosub.1
readonly BASH_COMPLETION_FILE=share/bash-completion/completions/gosub
readonly ZSH_COMPLETION_FILE=share/zsh/site-functions/_gosub
