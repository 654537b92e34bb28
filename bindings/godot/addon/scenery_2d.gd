extends Node2D
## A side view, from the export's shapes.

const ShapeArt: Script = preload("shape_art.gd")
const StandIns: Script = preload("stand_ins.gd")

var _world: WaywrightWorld


func _init(world: WaywrightWorld) -> void:
	_world = world
	name = "Scenery"
	z_index = -1


func _ready() -> void:
	var bounds: Rect2 = Rect2()
	for shape: Dictionary in _world.get_level_config().get("shapes", []):
		var rings: Array[PackedVector2Array] = []
		for listed: Array in [shape["outline"]] + shape.get("holes", []):
			rings.append(PackedVector2Array(listed.map(_point_of)))
		for point: Vector2 in rings[0]:
			bounds = bounds.expand(point) if bounds != Rect2() else Rect2(point, Vector2.ONE)
		var art: Node2D = ShapeArt.call("new", _world, shape, rings)
		art.name = str(shape["name"])
		add_child(art)
		if shape.get("kind", "solid") in ["solid", "platform"]:
			art.add_child(_collision_of(rings, shape.get("kind") == "platform"))
	var stand_ins: Node = StandIns.call("new", _world, _make_body)
	stand_ins.name = "Bodies"
	add_child(stand_ins)
	if get_viewport().get_camera_2d() == null and bounds.has_area():
		var camera: Camera2D = Camera2D.new()
		var fit: Vector2 = get_viewport_rect().size / bounds.size
		camera.position = bounds.get_center()
		camera.zoom = Vector2.ONE * minf(fit.x, fit.y)
		add_child(camera)


func _point_of(listed: Array) -> Vector2:
	return _world.to_pixels(_world.to_world(Vector3(str(listed[0]).to_float(), str(listed[1]).to_float(), 0)))


func _collision_of(rings: Array[PackedVector2Array], is_one_way: bool) -> StaticBody2D:
	var body: StaticBody2D = StaticBody2D.new()
	for ring: PackedVector2Array in rings:
		var polygon: CollisionPolygon2D = CollisionPolygon2D.new()
		# A filled one can have no holes.
		if rings.size() > 1:
			polygon.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
		polygon.polygon = ring
		polygon.one_way_collision = is_one_way
		body.add_child(polygon)
	return body


func _make_body(color: Color, radius: float, height: float) -> Node:
	var body: Polygon2D = Polygon2D.new()
	var corners: Array = [[-radius, 0], [radius, 0], [radius, height], [-radius, height]]
	body.polygon = PackedVector2Array(corners.map(_point_of))
	body.color = color
	var label: Label = Label.new()
	label.name = "Label"
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.grow_horizontal = Control.GROW_DIRECTION_BOTH
	label.grow_vertical = Control.GROW_DIRECTION_BEGIN
	label.offset_top = -height * _world.pixels_per_unit
	label.offset_bottom = label.offset_top
	body.add_child(label)
	return body
