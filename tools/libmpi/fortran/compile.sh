# What build and build-foreign share. They run in this folder.
generated=$(mktemp -d)
trap 'rm -rf "$generated"' EXIT

# compile ABI HEADER_FOLDER makes $generated/ABI.o. The functions only pass arguments
# on, so more optimization would cost seconds and gain nothing.
compile() {
	${CC:-cc} -c -fPIC -O1 -foptimize-sibling-calls -fno-plt -pipe -D_GNU_SOURCE -Werror=implicit-function-declaration \
		-I"$2" -iquote binding -o "$generated/$1.o" "$generated/$1.c"
}
