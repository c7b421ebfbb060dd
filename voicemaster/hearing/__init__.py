"""Audio and the open prompt give a command, a doubt or nothing. Shared by `hear` and live play."""
