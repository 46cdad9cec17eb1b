keep: [sh tests/all.sh]
