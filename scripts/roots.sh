# shellcheck shell=bash disable=SC2154
# New Debian 12 systems under $roots, for scripts/check-packages. Each command in one has a mount
# namespace of its own, so nothing stays mounted, and `rm -r` removes a root.

# What a root needs of the host to reach the same registries.
passed_on=(NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt)
if command -v npm >/dev/null; then
    passed_on+=("npm_config_registry=$(npm config get registry)")
fi
for name in http_proxy https_proxy no_proxy; do
    [[ -z ${!name:-} ]] || passed_on+=("$name=${!name}")
done

host_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

make_base() {
    local base=$roots/base mirror=${MIRROR:-$(host_mirror)}
    if [[ ! -d $base || -d $base/debootstrap ]]; then
        debootstrap --variant=minbase --include=git,sudo bookworm "$base" ${mirror:+"$mirror"}
    fi
    cp /etc/hosts /etc/resolv.conf "$base/etc"
    mkdir -p "$base/usr/local/share/ca-certificates"
    cp -rL /usr/local/share/ca-certificates "$base/usr/local/share"
    echo force-unsafe-io >"$base/etc/dpkg/dpkg.cfg.d/unsafe-io"
    # A root shares the host's network, so no package may start its service.
    install /dev/stdin "$base/usr/sbin/policy-rc.d" <<<$'#!/bin/sh\nexit 101'
}

# new_root ROOT
new_root() {
    rm -rf --one-file-system "${roots:?}/$1"
    cp -a "$roots/base" "$roots/$1"
}

# enter ROOT USER FOLDER [NAME=VALUE...] COMMAND... replaces this shell with the command.
enter() {
    local root=$roots/$1 user=$2 folder=$3 home
    home=$(awk -F: -v user="${user%:*}" '$1 == user || $3 == user { print $6 }' "$root/etc/passwd")
    # shellcheck disable=SC2016
    exec unshare --mount sh -ec '
        mount -t proc proc "$0/proc"
        mount -t sysfs -o ro sysfs "$0/sys"
        mount -t tmpfs tmpfs "$0/dev/shm"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts"
        exec "$@"' "$root" \
        chroot --userspec="$user" "$root" env --ignore-environment --chdir="$folder" \
        HOME="$home" LANG=C.UTF-8 PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin \
        "${passed_on[@]}" "${@:4}"
}

inside() {
    (enter "$@")
}

# start_server, with the arguments of `enter`, waits until it serves, and sets $url.
start_server() {
    local output
    exec {output}< <(enter "$@")
    server=$!
    read -r -u "$output" _ _ url
    url=${url%/}
}

# It fails unless the server exits with 0.
stop_server() {
    local stopping=$server
    server=
    kill "$stopping"
    wait "$stopping"
}
