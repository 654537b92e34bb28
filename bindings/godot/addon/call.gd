class_name WaywrightCall
extends RefCounted
## One call of an action or a sense. It is valid until the function returns.

enum Status { SUCCEEDED, RUNNING, FAILED }

## Weak, since the native side keeps this with each function.
var _held: WeakRef
var _native: WaywrightNative:
	get:
		return _held.get_ref()


func _init(native: WaywrightNative) -> void:
	_held = weakref(native)


## Whose call it is.
func get_entity() -> int:
	return _native.call_entity()


## A float, a bool, a String, a place or an entity.
func get_argument(parameter: String) -> Variant:
	return _native.call_argument(parameter)


## Runs the standard action or sense that this one replaces.
func standard() -> Variant:
	return _native.call_standard()


## The editor's Why shows this.
func explain(reason: String) -> void:
	_native.call_explain(reason)


## For an action that is a step, and takes time or fails.
func report(status: Status) -> void:
	_native.call_report(status)


## An action has eight numbers, which are zero when its state starts fresh.
func get_memory(index: int) -> float:
	return _native.call_memory(index)


func set_memory(index: int, number: float) -> void:
	_native.call_memory(index, number)
