class_name WaywrightAgent
extends Node
## Ties its parent, a 3D or a 2D body whose origin is at its feet, to an NPC or the player.

signal state_changed(from: String, to: String)
## By this one.
signal event_raised(event: String, data: Dictionary)
signal hurt(attacker: int, damage: float, health_left: float)

enum Mover { WORLD, GAME }
enum Move { WALK, JUMP, DROP, DROP_THROUGH, CLIMB, TELEPORT, FLY }

## The spawn's. If it is empty, the parent's name.
@export var npc_name: String
## The scene's first, if it is empty.
@export var world: WaywrightWorld
## With GAME, the body starts on its spawn, and the world then goes by where the game has it.
@export var moved_by: Mover = Mover.WORLD:
	set(mover):
		if entity >= 0 and moved_by == Mover.GAME and mover == Mover.WORLD:
			world.native.release(entity)
		moved_by = mover

## -1 while it is not in the world.
var entity: int = -1
## For a body that the game moves.
var sneaks: bool = false
## Which way a 2D body looks: 1 is right, and -1 left.
var side: float = 1.0


func _ready() -> void:
	if npc_name == "":
		npc_name = get_parent().name
	if world == null:
		world = get_tree().get_first_node_in_group(WaywrightWorld.GROUP)
	if world == null:
		push_error("Waywright: the scene has no WaywrightWorld for '%s'" % npc_name)
		return
	world.opened.connect(_follow_opening)
	world.advanced.connect(_follow)
	if world.is_open():
		_follow()
		_warn_if_unknown()
	else:
		world.opened.connect(_warn_if_unknown)


func _warn_if_unknown() -> void:
	if world.find_entity(npc_name) < 0:
		push_warning("Waywright: the level has no spawn '%s', so this body stands still until the game spawns one" % npc_name)


func _exit_tree() -> void:
	if is_instance_valid(world) and world.agents.get(entity) == self:
		world.agents.erase(entity)
	entity = -1


## For `move_and_slide`, in metres a second.
func get_intent() -> Vector3:
	return world.native.intent(entity)[0] if entity >= 0 else Vector3.ZERO


func get_intent_2d() -> Vector2:
	return world.to_pixels(get_intent())


## Where that leads on the next tick. For a teleport, put the body there.
func get_intent_target() -> Vector3:
	return world.native.intent(entity)[1]


func get_intent_forward() -> Vector3:
	return world.native.intent(entity)[2]


func get_intent_move() -> Move:
	return world.native.intent(entity)[3]


## The paths of its innermost states.
func get_states() -> PackedStringArray:
	return world.native.leaves(entity)


func is_in(state: String) -> bool:
	return world.native.is_in(entity, state)


func get_variable(variable: String) -> Variant:
	return world.native.variable(entity, variable)


func set_variable(variable: String, value: Variant) -> bool:
	return world.native.set_variable(entity, variable, value)


func get_health() -> float:
	return world.native.health(entity)


func set_health(health: float) -> bool:
	return world.native.set_health(entity, health)


func tell(event: String) -> bool:
	return world.native.tell(entity, event)


func send_to(place: Vector3) -> bool:
	return world.native.send_to(entity, place)


func throw_noise(place: Vector3) -> bool:
	return world.native.throw_noise(entity, place)


func attack() -> bool:
	return world.native.attack(entity)


## The keys that are down in a side view. `run` and `climb` are -1, 0 or 1.
func hold(run: int, climb: int, jumps: bool) -> bool:
	return world.native.hold(entity, run, climb, jumps)


## The world calls it before its ticks.
func report_pose() -> void:
	if moved_by == Mover.WORLD or entity != world.find_entity(npc_name):
		return
	var solid: Node3D = get_parent() as Node3D
	var flat: Node2D = get_parent() as Node2D
	if solid != null:
		world.native.set_pose(entity, solid.global_position, -solid.global_basis.z, sneaks)
	elif flat != null:
		var point: Vector3 = world.from_pixels(flat.global_position)
		world.native.set_pose(entity, point, Vector3.RIGHT * side, sneaks)


func _follow_opening() -> void:
	entity = -1
	_follow()


func _follow() -> void:
	if not is_inside_tree():
		return
	var found: int = world.find_entity(npc_name)
	var is_new: bool = found != entity
	if is_new:
		world.agents.erase(entity)
		entity = found
	if entity < 0:
		return
	world.agents[entity] = self
	if is_new or moved_by == Mover.WORLD:
		var pose: PackedVector3Array = world.native.pose(entity)
		_place_body(pose[0], pose[1])


func _place_body(point: Vector3, forward: Vector3) -> void:
	var solid: Node3D = get_parent() as Node3D
	var flat: Node2D = get_parent() as Node2D
	if solid != null:
		var is_on_planet: bool = world.native.config("levels", world.native.level_name(), "kind") == "planet"
		solid.look_at_from_position(point, point + forward, point.normalized() if is_on_planet else Vector3.UP)
	elif flat != null:
		flat.global_position = world.to_pixels(point)
		side = signf(forward.x) if forward.x != 0 else side
