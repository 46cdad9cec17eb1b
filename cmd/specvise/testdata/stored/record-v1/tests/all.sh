sh greet.sh | grep hi
