extends Node2D
## Draws one shape of a side view: its tiles, or its polygon with its colour or its image.

var _world: WaywrightWorld
var _shape: Dictionary
var _rings: Array[PackedVector2Array]
var _textures: Dictionary[String, Texture2D] = {}


func _init(world: WaywrightWorld, shape: Dictionary, rings: Array[PackedVector2Array]) -> void:
	_world = world
	_shape = shape
	_rings = rings
	texture_repeat = TEXTURE_REPEAT_ENABLED


func _draw() -> void:
	if _shape.has("tile_layer"):
		_draw_tiles(_map_in(_shape["tile_layer"]))
	elif _shape.get("outlined") != "true":
		var image: Dictionary = _map_in(_shape.get("image"))
		var texture: Texture2D = _texture_of(image)
		var color: Color = Color.WHITE if texture != null else Color(str(_shape.get("color", "gray")))
		var to_image: Transform2D = _frame_of(image).affine_inverse()
		for quad: PackedVector2Array in _trapezoids():
			draw_primitive(quad, PackedColorArray([color, color, color, color]), to_image * quad, texture)


func _draw_tiles(layer: Dictionary) -> void:
	var tint: Color = Color(Color(str(layer.get("tint", "white"))), str(layer.get("opacity", 1)).to_float())
	var corner: Vector2 = _pixels_of(_pair_in(layer.get("corner"), Vector2.ZERO))
	var step: Vector2 = _pixels_of(_pair_in(layer.get("step"), Vector2(1, -1)))
	var rows: Array = layer.get("rows", [])
	for row: int in rows.size():
		var column: int = 0
		for run: String in str(rows[row] if rows[row] != null else "").split(" ", false):
			var count: int = run.get_slice("*", 0).to_int() if "*" in run else 1
			var number: int = run.get_slice("*", run.count("*")).to_int()
			for cell: int in range(column, column + count if number > 0 else column):
				_draw_tile(_map_in(layer["tiles"][number - 1]), corner + step * Vector2(cell, row), tint)
			column += count


func _draw_tile(tile: Dictionary, at: Vector2, tint: Color) -> void:
	var texture: Texture2D = _texture_of(tile)
	if texture == null:
		return
	var part: Array = tile.get("part", [0, 0, texture.get_width(), texture.get_height()])
	var pixels: Rect2 = Rect2(_pair_in(part, Vector2.ZERO), _pair_in(part.slice(2), Vector2.ZERO))
	draw_set_transform_matrix(_frame_of(tile).translated(at))
	draw_texture_rect_region(texture, Rect2(0, 0, 1, 1), pixels, tint)


## From an image's own square, whose origin is its top left, to pixels.
func _frame_of(image: Dictionary) -> Transform2D:
	var size: Vector2 = _pair_in(image.get("size"), Vector2.ONE)
	var angle: float = deg_to_rad(str(image.get("angle", 0)).to_float())
	var across: Vector2 = _pixels_of(Vector2(size.x, 0).rotated(angle))
	var up: Vector2 = _pixels_of(Vector2(0, size.y).rotated(angle))
	return Transform2D(across, -up, _pixels_of(_pair_in(image.get("corner"), Vector2.ZERO)) + up)


## Godot cannot fill a polygon that has holes, so it is cut at the x of each corner.
func _trapezoids() -> Array[PackedVector2Array]:
	var cuts: PackedFloat32Array = []
	var edges: Array[PackedVector2Array] = []
	for ring: PackedVector2Array in _rings:
		for index: int in ring.size():
			cuts.append(ring[index].x)
			edges.append(PackedVector2Array([ring[index - 1], ring[index]]))
	cuts.sort()
	var quads: Array[PackedVector2Array] = []
	for index: int in range(1, cuts.size()):
		var left: float = cuts[index - 1]
		var right: float = cuts[index]
		var crossings: Array[Vector3] = []
		for edge: PackedVector2Array in edges if left < right else ([] as Array[PackedVector2Array]):
			if minf(edge[0].x, edge[1].x) <= left and maxf(edge[0].x, edge[1].x) >= right:
				var start: float = remap(left, edge[0].x, edge[1].x, edge[0].y, edge[1].y)
				var end: float = remap(right, edge[0].x, edge[1].x, edge[0].y, edge[1].y)
				crossings.append(Vector3(start + end, start, end))
		crossings.sort()
		for lower: int in range(1, crossings.size(), 2):
			var a: Vector3 = crossings[lower - 1]
			var b: Vector3 = crossings[lower]
			quads.append(PackedVector2Array([Vector2(left, a.y), Vector2(right, a.z), Vector2(right, b.z), Vector2(left, b.y)]))
	return quads


func _texture_of(image: Dictionary) -> Texture2D:
	var file: String = _world.get_folder().path_join(str(image.get("file", "")))
	if file not in _textures:
		_textures[file] = load(file) if image.has("file") and ResourceLoader.exists(file) else null
	return _textures[file]


func _pixels_of(units: Vector2) -> Vector2:
	return _world.to_pixels(_world.to_world(Vector3(units.x, units.y, 0)))


static func _map_in(value: Variant) -> Dictionary:
	return value if value is Dictionary else {} if value == null else {"file": value}


static func _pair_in(listed: Variant, fallback: Vector2) -> Vector2:
	return Vector2(str(listed[0]).to_float(), str(listed[1]).to_float()) if listed is Array else fallback
