extends Node
## An HTTP server on this machine that notes each request, and answers from a script.

## Each is a status, any headers, and a body. When they run out, it answers 204.
var answers = []
## `{at, head, json}`, with the time in milliseconds.
var requests = []

var _server = TCPServer.new()
var _peer
var _heard = PackedByteArray()


func _ready():
	_server.listen(0, "127.0.0.1")


func _process(_delta):
	if not _peer and _server.is_connection_available():
		_peer = _server.take_connection()
	if not _peer:
		return
	_peer.poll()
	_heard += _peer.get_data(_peer.get_available_bytes())[1]
	var parts = _heard.get_string_from_utf8().split("\r\n\r\n")
	if parts.size() < 2 or not parts[1].ends_with("}"):
		return
	requests.append(
		{"at": Time.get_ticks_msec(), "head": parts[0], "json": JSON.parse_string(parts[1])}
	)
	var answer = answers.pop_front() if answers else [204, "", ""]
	var form = "HTTP/1.1 %d X\r\n%sContent-Length: %d\r\n\r\n%s"
	_peer.put_data((form % [answer[0], answer[1], answer[2].length(), answer[2]]).to_utf8_buffer())
	_peer = null
	_heard.clear()


func url():
	return "http://127.0.0.1:%d/api/webhooks/1/s3cret" % _server.get_local_port()


func stop():
	_server.stop()
