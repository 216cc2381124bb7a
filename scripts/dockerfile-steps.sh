# shellcheck shell=bash disable=SC2034,SC2154
# Carries out deploy/Dockerfile without Docker, in a root for each stage, for scripts/check-packages.
# It knows only the forms that the file uses. It leaves the image's settings in these:
stage='' user='' folder='' volume='' health_check='' variables=() entrypoint=() arguments=()

context=$roots/source$checkout

# FROM IMAGE [AS NAME]
step_FROM() {
    [[ $1 == debian:12-slim ]]
    stage=docker-${3:-image} user=root folder=/ variables=()
    new_root "$stage"
    inside "$stage" root / SUDO_FORCE_REMOVE=yes dpkg --purge git sudo
}

copy_context() {
    tar -C "$context" --anchored --exclude-from <(sed 's|^|./|' "$context/.dockerignore") -c . |
        tar -C "$1" --no-same-owner -x
    # With these, the stage need not compile everything again.
    cp -r --preserve=timestamps,mode "$context"/{build,node_modules} "$1"
}

# COPY [--from=STAGE] SOURCE FOLDER/
step_COPY() {
    local from=$context
    if [[ $1 == --from=* ]]; then
        from=$roots/docker-${1#*=}
        shift
    fi
    local target=$roots/$stage$folder/$2
    [[ $2 != /* ]] || target=$roots/$stage$2
    mkdir -p "$target"
    if [[ $1 == . ]]; then
        copy_context "$target"
    else
        # shellcheck disable=SC2086 # The source may be a pattern.
        cp "$from"/$1 "$target"
    fi
}

run_step() {
    local instruction=$1 rest=$2 words
    read -r -a words <<<"$rest"
    case $instruction in
    FROM | COPY) "step_$instruction" "${words[@]}" ;;
    RUN) inside "$stage" "$user" "$folder" "${variables[@]}" sh -c "$rest" ;;
    WORKDIR) folder=$rest && mkdir -p "$roots/$stage$folder" ;;
    ENV) variables+=("${words[@]}") ;;
    USER) user=$rest ;;
    VOLUME) volume=$rest ;;
    HEALTHCHECK) health_check=${rest#*CMD } ;;
    ENTRYPOINT) read -r -a entrypoint <<<"${rest//[\[\]\",]/}" ;;
    CMD) read -r -a arguments <<<"${rest//[\[\]\",]/}" ;;
    EXPOSE) ;;
    *) echo "There is no step for $instruction." >&2 && return 1 ;;
    esac
}

run_dockerfile_steps() {
    local instruction rest
    # shellcheck disable=SC2162 # Without -r, it joins the lines that end in a backslash.
    while read -u 3 instruction rest; do
        echo "-- $instruction $rest"
        run_step "$instruction" "$rest"
    done 3< <(grep -vE '^(#|$)' "$context/deploy/Dockerfile")
}
