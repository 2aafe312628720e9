# Bash completion for karelc. The options are read from its own help.
_karelc() {
    local word=${COMP_WORDS[COMP_CWORD]} command= choices=
    case ${COMP_WORDS[1]} in edit | world | grade | hand-out | solve | fmt | lsp) command=${COMP_WORDS[1]} ;; esac
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --lang) choices='karel robotin' ;;
    --words) choices='cs en es' ;;
    --for | --rank) choices='memory time' ;;
    --without) choices='lights conditions recursion' ;;
    --speed) choices='1 10 100 max' ;;
    --checks) choices='heading marks marks,heading marks,square marks,square,heading square square,heading' ;;
    --encoding | --fallback-encoding) choices='UTF-8 UTF-16 WINDOWS-1250 WINDOWS-1252 CP852' ;;
    *)
        if [[ $word == -* ]]; then
            choices="--help $("$1" $command --help | grep -o -- '--[a-z][a-z-]*' | sort -u)"
        elif ((COMP_CWORD == 1)); then
            choices='edit world grade hand-out solve fmt lsp'
            mapfile -t COMPREPLY < <(compgen -W "$choices" -f -- "$word")
            return
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o filenames -o default -F _karelc karelc
