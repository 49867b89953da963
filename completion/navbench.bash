# shellcheck shell=bash
# Completes from the program's own help, which CLI11 lays out differently from version 2.5 on.
_navbench() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=() choices
  ((COMP_CWORD > 1)) && command=("${COMP_WORDS[1]}")
  [[ ${command[0]:-} == generate ]] && ((COMP_CWORD > 2)) && command+=("${COMP_WORDS[2]}")
  local help
  help=$("$1" "${command[@]}" --help 2>/dev/null)
  if [[ $before == -a || $before == --algo || $before == --baseline ]]; then
    choices=$("$1" algorithms | grep -o '^[a-z+]\+')
    local earlier=${word%"${word##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$earlier" -W "$choices" -- "${word##*,}")
    return
  elif [[ $word == -* ]]; then
    choices=$(grep -oE '^ +(-[a-z-]+, *)*--[a-z-]+(, *--[a-z-]+)*' <<<"$help" | grep -o -- '--[a-z-]*')
  elif [[ $before == --* ]]; then
    choices=$(grep -F -- "$before " <<<"$help" | grep -o '[a-z0-9-]*|[a-z0-9|-]*' | tr '|' ' ')
  else
    choices=$(sed -n '/^S[Uu][Bb][A-Za-z]*:/,$s/^  \([a-z]*\) .*/\1/p' <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _navbench navbench
