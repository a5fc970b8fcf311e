class_name GutHookScript
extends RefCounted
## The base of a script that runs before or after all the tests. Override `run`.

const GutRun := preload("gut_main.gd")

var gut: GutRun

var _exit_code: Variant = null
var _should_abort: bool = false


func run() -> void:
	gut.logger.error("a hook script must have a run method")


func register_inner_classes(script: Script) -> void:
	gut.get_doubler().inner_class_registry.register(script)


## In a post-run hook, replaces the code that Godot exits with.
func set_exit_code(code: int) -> void:
	_exit_code = code


func get_exit_code() -> Variant:
	return _exit_code


## In a pre-run hook, ends the run before any test.
func abort() -> void:
	_should_abort = true


func should_abort() -> bool:
	return _should_abort
