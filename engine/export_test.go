package engine

var ErrEnded = errEnded
