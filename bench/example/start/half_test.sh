test "$(sh half.sh 0)" = 0
