extends Node
## Keeps a body for each entity that has no agent of the game's own.

var _world: WaywrightWorld
var _make_body: Callable
var _level_agent: String
var _agents_by_spawn: Dictionary[String, String] = {}
var _bodies: Dictionary[int, Node] = {}


## `make_body` takes a colour, a radius and a height, and gives a node with a child "Label".
func _init(world: WaywrightWorld, make_body: Callable) -> void:
	_world = world
	_make_body = make_body


func _ready() -> void:
	var level: Dictionary = _world.get_level_config()
	_level_agent = level.get("agent", "default")
	for spawn: Dictionary in level.get("spawns", []):
		_agents_by_spawn[spawn["name"]] = spawn.get("agent", _level_agent)
	_world.advanced.connect(_follow)
	_world.state_changed.connect(_follow_transition)
	_follow()


func _follow() -> void:
	var entities: PackedInt32Array = _world.get_entities()
	for entity: int in entities:
		if entity not in _world.agents:
			_add(entity)
	for entity: int in _bodies.keys():
		if entity not in _world.agents or _world.agents[entity].get_parent() != _bodies[entity]:
			remove_child(_bodies[entity])
			_bodies[entity].queue_free()
			_bodies.erase(entity)


func _add(entity: int) -> void:
	var npc_name: String = _world.get_entity_name(entity)
	var scene: PackedScene = _world.npc_scene
	var body: Node = scene.instantiate() if scene != null else _plain_body_of(npc_name)
	var own: Array[Node] = body.find_children("*", "WaywrightAgent", false, false)
	var agent: WaywrightAgent = WaywrightAgent.new() if own.is_empty() else own[0]
	agent.npc_name = npc_name
	agent.world = _world
	if own.is_empty():
		body.add_child(agent)
	body.name = npc_name
	_bodies[entity] = body
	add_child(body)
	_follow_transition(entity, "", "")


func _plain_body_of(npc_name: String) -> Node:
	var agent: String = _agents_by_spawn.get(npc_name, _level_agent)
	var radius: float = str(_world.native.config("agents", agent, "radius")).to_float()
	var height: float = str(_world.native.config("agents", agent, "height")).to_float()
	var color: Color = Color.from_hsv(npc_name.hash() % 360 / 360.0, 0.6, 0.95)
	return _make_body.call(color, maxf(radius, height / 8), height)


func _follow_transition(entity: int, _from: String, _to: String) -> void:
	if _world.npc_scene != null or entity not in _bodies or entity not in _world.get_entities():
		return
	var states: PackedStringArray = []
	for state: String in _world.native.leaves(entity):
		states.append(state.get_file())
	var text: String = _world.get_entity_name(entity) + "\n" + ", ".join(states)
	_bodies[entity].get_node("Label").set("text", text.strip_edges())
