extends Node3D
## A voxel level or a planet, from the export's mesh.

const StandIns: Script = preload("stand_ins.gd")

var _world: WaywrightWorld
var _doors: Dictionary[String, Node3D] = {}


func _init(world: WaywrightWorld) -> void:
	_world = world
	name = "Scenery"


func _ready() -> void:
	var stand_ins: Node = StandIns.call("new", _world, _make_body)
	stand_ins.name = "Bodies"
	add_child(stand_ins)
	var file: String = _world.get_folder().path_join("meshes/%s.glb" % _world.native.level_name())
	if _world.native.config("space", "preset") != "godot" or not ResourceLoader.exists(file):
		push_error("Waywright: %s is missing or not imported; export with the preset godot, then open Godot's editor or run godot --import" % file)
		return
	var scene: PackedScene = load(file)
	var ground: Node = scene.instantiate()
	add_child(ground)
	_find_doors(ground)
	_world.advanced.connect(_follow_doors)
	_follow_doors()
	if get_viewport().get_camera_3d() == null:
		_add_view(ground)


func _find_doors(ground: Node) -> void:
	var doors: PackedStringArray = []
	for prop: Dictionary in _world.get_level_config().get("props", []):
		if prop.has("door"):
			doors.append(str(prop["name"]))
	for node: Node in ground.get_children():
		var extras: Dictionary = node.get_meta("extras", {})
		var facts: Dictionary = extras.get("waywright", {})
		if facts.get("kind") == "prop" and facts.get("name") in doors:
			_doors[facts["name"]] = node


func _follow_doors() -> void:
	for door: String in _doors:
		var is_shut: bool = not _world.is_door_open(door)
		_doors[door].visible = is_shut
		# A disabled body is out of the physics.
		_doors[door].process_mode = PROCESS_MODE_INHERIT if is_shut else PROCESS_MODE_DISABLED


## For a scene that has nothing else.
func _add_view(ground: Node) -> void:
	var bounds: AABB = AABB()
	for mesh: MeshInstance3D in ground.find_children("*", "MeshInstance3D", true, false):
		var own: AABB = mesh.global_transform * mesh.get_aabb()
		bounds = bounds.merge(own) if bounds.has_surface() else own
	var camera: Camera3D = Camera3D.new()
	camera.fov = 50
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.55)
	add_child(camera)
	var away: Vector3 = Vector3(0.2, 0.6, 0.65) * bounds.size.length()
	camera.look_at_from_position(bounds.get_center() + away, bounds.get_center())
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, -30, 0)
	add_child(sun)


func _make_body(color: Color, radius: float, height: float) -> Node:
	var body: Node3D = Node3D.new()
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	var trunk: CapsuleMesh = CapsuleMesh.new()
	trunk.radius = radius
	trunk.height = height
	var nose: BoxMesh = BoxMesh.new()
	nose.size = Vector3(0.3, 0.12, 0.3)
	for mesh: PrimitiveMesh in [trunk, nose]:
		var part: MeshInstance3D = MeshInstance3D.new()
		mesh.material = material
		part.mesh = mesh
		part.position = Vector3(0, height / 2, 0) if mesh == trunk else Vector3(0, 0.8 * height, -radius)
		body.add_child(part)
	var label: Label3D = Label3D.new()
	label.name = "Label"
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.fixed_size = true
	label.pixel_size = 0.0006
	label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	label.position.y = height + 0.2
	body.add_child(label)
	return body
