keep: [sh half_test.sh]
