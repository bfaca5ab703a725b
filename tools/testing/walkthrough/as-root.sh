#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: as-root.sh SCRATCH RELEASE KDIR LINUX COMMAND...
#
# Runs COMMAND on what looks like a machine with the kernel RELEASE, whose
# headers are in KDIR, and with a copy of the tree LINUX in $linux. What it
# writes there and to the system's folders goes to SCRATCH, and is then deleted.
# Start it as root, in a mount namespace of its own.
set -eu
scratch=$1 release=$2 kdir=$3
export linux="$4"
shift 4

mount -t tmpfs tmpfs "$scratch"
for folder in /etc /var "$linux" /usr; do
	layer=$(mktemp -d -p "$scratch")
	mkdir "$layer/upper" "$layer/work"
	mount -t overlay overlay "$folder" \
		-o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work"
done

mkdir -p "/lib/modules/$release"
ln -sfn "$kdir" "/lib/modules/$release/build"
cat >/usr/local/bin/uname <<EOF
#!/bin/sh
if [ "\$*" = -r ]; then echo $release; else /bin/uname "\$@"; fi
EOF
chmod +x /usr/local/bin/uname

trap 'chown -R --reference=. .' EXIT
PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$@"
