class_name WaywrightWorld
extends Node
## One level of a Waywright export, as it runs. In a scene it opens and advances by itself.
##
## An entity is an int, and -1 is none. A place is a position as the designer writes it.

signal opened
signal advanced
signal state_changed(entity: int, from: String, to: String)
signal event_raised(sender: int, event: String, place: Vector3, data: Dictionary)
signal hit(attacker: int, target: int, damage: float, health_left: float)
signal logged(entity: int, text: String)
## A mistake of the game's, which is also pushed as an error.
signal faulted(text: String)

enum Gives { NUMBER = 1, BOOLEAN, TEXT, PLACE, ENTITY }

const GROUP: StringName = &"waywright_worlds"
const Scenery2D: Script = preload("scenery_2d.gd")
const Scenery3D: Script = preload("scenery_3d.gd")

## The folder with game.yaml. If it is empty, that of the scene.
@export_dir var export_path: String
## The start level, if it is empty.
@export var level: String
@warning_ignore("shadowed_global_identifier")
@export var seed: int = 1
## Or else call [method step] or [method advance].
@export var advances: bool = true
## Adds the ground, its collision and its doors, and a body for each who has no [WaywrightAgent].
@export var builds_scene: bool = true
## For those bodies, in place of capsules. Its origin is at its feet.
@export var npc_scene: PackedScene
## In a side view.
@export var pixels_per_unit: float = 32.0
## Plays even if the project declares an action or a sense that has no function here.
@export var allows_missing: bool = false
## Lets Waywright's editor attach, from this machine.
@export var listens: bool = false

var native: WaywrightNative = WaywrightNative.new()
var agents: Dictionary[int, WaywrightAgent] = {}

var _call: WaywrightCall = WaywrightCall.new(native)
var _is_open: bool = false
var _needs_load: bool = false
var _holds_tree: bool = false
var _scenery: Node


func _init() -> void:
	native.on_log(_log)
	add_to_group(GROUP)
	process_physics_priority = -1


func _ready() -> void:
	# After the scene's own scripts have registered their functions.
	_open_unless_open.call_deferred()
	get_tree().physics_frame.connect(_serve_editor)


func _exit_tree() -> void:
	_hold_tree(false)


func _physics_process(delta: float) -> void:
	if _is_open and advances:
		advance(delta)
		_hold_tree(_is_open and is_paused())


## Starts the level afresh. If it is false, [signal faulted] has said why.
func open() -> bool:
	close()
	_is_open = _load() and native.open(level, seed, _tell_transition, _tell_event, _tell_hit)
	if not _is_open:
		return false
	if listens:
		listen()
	opened.emit()
	if builds_scene and is_inside_tree():
		var is_flat: bool = get_level_config().get("kind") == "platform"
		_scenery = (Scenery2D if is_flat else Scenery3D).call("new", self)
		add_child(_scenery)
	return true


func close() -> void:
	_is_open = false
	_hold_tree(false)
	agents.clear()
	native.close()
	if _scenery != null:
		remove_child(_scenery)
		_scenery.queue_free()
		_scenery = null


func is_open() -> bool:
	return _is_open


## Runs one tick.
func step() -> void:
	_before_ticks()
	native.step()
	_after_ticks()


## Runs as many ticks as are due after so much more time.
func advance(seconds: float) -> void:
	_before_ticks()
	native.advance(seconds)
	_after_ticks()


func get_tick() -> int:
	return native.tick()


## As `waywright simulate` prints it.
func get_hash() -> String:
	return native.hash()


## The function takes a [WaywrightCall]. With the name of a standard action, it replaces that.
func on_action(action: String, function: Callable) -> void:
	native.on_action(action, function.bind(_call))
	_needs_load = true


func on_sense(sense: String, gives: Gives, function: Callable) -> void:
	native.on_sense(sense, gives, function.bind(_call))
	_needs_load = true


func get_entities() -> PackedInt32Array:
	return native.entities()


func find_entity(npc_name: String) -> int:
	return native.find(npc_name)


func get_entity_name(entity: int) -> String:
	return native.name_of(entity)


func spawn(
	npc_name: String,
	behavior: String,
	place: Vector3,
	facing: float = 0.0,
	team: String = "",
	agent: String = "",
	route: String = ""
) -> int:
	return native.spawn(npc_name, behavior, agent, team, place, facing, route)


func despawn(entity: int) -> bool:
	return native.despawn(entity)


func is_door_open(door: String) -> bool:
	return native.is_door_open(door)


func set_door_open(door: String, is_to_open: bool) -> bool:
	return native.set_door_open(door, is_to_open)


func to_world(place: Vector3) -> Vector3:
	return native.to_world(place)


func to_place(point: Vector3) -> Vector3:
	return native.to_place(point)


## A point or a velocity of a side view, in 2D.
func to_pixels(point: Vector3) -> Vector2:
	return Vector2(point.x, -point.y) * pixels_per_unit


func from_pixels(pixels: Vector2) -> Vector3:
	return Vector3(pixels.x, -pixels.y, 0) / pixels_per_unit


## The level's part of game.yaml, in which every scalar is a String.
func get_level_config() -> Dictionary:
	return native.config("levels", native.level_name())


func get_folder() -> String:
	var scene: Node = self if owner == null else owner
	return export_path if export_path != "" else scene.scene_file_path.get_base_dir()


func save() -> PackedByteArray:
	return native.save()


func restore(saved: PackedByteArray) -> bool:
	return _succeeds(native.restore(saved))


## Such as "user://bug.wwrun", for Waywright's editor to open.
func start_recording(file: String) -> bool:
	return _succeeds(native.start_recording(ProjectSettings.globalize_path(file)))


func stop_recording() -> bool:
	return _succeeds(native.stop_recording())


func listen(is_watch_only: bool = false) -> bool:
	return _succeeds(native.listen("", is_watch_only))


## Whether an editor has paused it. If it advances by itself, the scene tree is paused with it.
func is_paused() -> bool:
	return native.is_paused()


func _open_unless_open() -> void:
	if not _is_open:
		open()


func _load() -> bool:
	_needs_load = false
	return _succeeds(native.load(get_folder(), _read, allows_missing))


func _read(path: String) -> Variant:
	if not FileAccess.file_exists(path):
		return null
	return FileAccess.get_file_as_bytes(path)


func _before_ticks() -> void:
	if _needs_load:
		_load()
	for agent: WaywrightAgent in agents.values():
		agent.report_pose()


func _after_ticks() -> void:
	if _is_open:
		advanced.emit()


func _serve_editor() -> void:
	if _holds_tree:
		_physics_process(get_physics_process_delta_time())


func _hold_tree(holds: bool) -> void:
	if holds != _holds_tree:
		_holds_tree = holds
		get_tree().paused = holds


func _succeeds(fault: Variant) -> bool:
	if fault != "":
		_log(true, str(fault), -1)
	return fault == ""


func _log(is_fault: bool, text: String, entity: int) -> void:
	if is_fault:
		push_error("Waywright: " + text)
		faulted.emit(text)
	else:
		logged.emit(entity, text)


func _tell_transition(entity: int, from: String, to: String) -> void:
	state_changed.emit(entity, from, to)
	if entity in agents:
		agents[entity].state_changed.emit(from, to)


func _tell_event(sender: int, event: String, place: Vector3, data: Dictionary) -> void:
	event_raised.emit(sender, event, place, data)
	if sender in agents:
		agents[sender].event_raised.emit(event, data)


func _tell_hit(attacker: int, target: int, damage: float, health_left: float) -> void:
	hit.emit(attacker, target, damage, health_left)
	if target in agents:
		agents[target].hurt.emit(attacker, damage, health_left)
