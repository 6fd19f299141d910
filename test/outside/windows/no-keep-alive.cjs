// Wine 8 lacks TCP keep-alive, and fails every connection that asks for it.
process.binding("tcp_wrap").TCP.prototype.setKeepAlive = () => 0;
