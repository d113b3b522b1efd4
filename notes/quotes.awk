# Prints a page with the grader's reports in it as they are today. In the fenced block under
#   <!-- report: ARGS -->   the failure becomes the first finding of `trace.sh ARGS`
#   <!-- trace: ARGS -->    the same, without source lines and without what follows the steps
# From there to the next heading, the prose cites a step with some of its words, in order, as in
# `step 4<!-- rival sets queue -->`. The number is set to that of the one step that has them.

function complain(message) {
    print FILENAME ":" FNR ": " message >"/dev/stderr"
    status = 1
}

function fetch(arguments, whole,    command, line, ended) {
    finding = ""
    step_count = 0
    command = "notes/trace.sh " arguments " </dev/null"
    while ((command | getline line) > 0) {
        if (finding == "" && line !~ /^FAIL/)
            continue
        if (line == "" || (!whole && line ~ /^ *Timeline:/))
            ended = 1
        if (ended)
            continue
        if (!whole)
            sub(/ +[^ ]+:[0-9]+$/, "", line)
        if (line ~ /^ +[0-9]+  /)
            steps[++step_count] = line
        finding = finding line "\n"
    }
    close(command)
    if (step_count == 0)
        complain("there is no trace from notes/trace.sh " arguments)
}

function has_in_order(text, wanted,    word, count, i, at) {
    count = split(wanted, word, " ")
    for (i = 1; i <= count; i++) {
        if ((at = index(text " ", " " word[i] " ")) == 0)
            return 0
        text = substr(text, at + length(word[i]) + 1)
    }
    return 1
}

function step_with(wanted,    i, found, matches) {
    for (i = 1; i <= step_count; i++)
        if (has_in_order(steps[i], wanted)) {
            found = steps[i] + 0
            matches++
        }
    if (matches != 1)
        complain(matches + 0 " steps have the words '" wanted "'. Mend the prose to fit:\n" finding)
    return found
}

function renumbered(rest,    done, citation) {
    if (rest ~ /[Ss]teps? [0-9]+([^0-9<]|$)/)
        complain("cite a step with its words, as in: step 4<!-- rival sets queue -->")
    while (match(rest, /[0-9]+<!-- [^<]* -->/)) {
        done = done substr(rest, 1, RSTART - 1)
        citation = substr(rest, RSTART, RLENGTH)
        rest = substr(rest, RSTART + RLENGTH)
        sub(/^[0-9]+/, "", citation)
        done = done step_with(substr(citation, 6, length(citation) - 9)) citation
    }
    return done rest
}

/^~~~/ { verbatim = !verbatim } # a sample of Markdown
verbatim { print; next }
/^ *```/ {
    fenced = !fenced
    if (!fenced && place == "before")
        complain("this block has no line that starts with FAIL")
}
!fenced && /^<!-- (trace|report): .* -->$/ {
    fetch($3 " " $4 " " $5, $2 == "report:")
    place = "before"
}
fenced && place == "before" && /^FAIL/ { printf "%s", finding; place = "within" }
place == "within" && (!fenced || $0 == "") { place = "after" }
!fenced && /^#/ { place = "" }
place == "after" && !fenced { $0 = renumbered($0) }
place != "within" { print }
END { exit status }
