@tool
extends RefCounted
## Sends a scene's static geometry to a Waywright project, as a level.


## Gives what the program printed, and whether it succeeded, as `text` and `succeeded`.
static func send(scene: Node, level: String, project: String, program: String) -> Dictionary:
	var geometry: Node3D = Node3D.new()
	_collect(scene, geometry)
	var state: GLTFState = GLTFState.new()
	var document: GLTFDocument = GLTFDocument.new()
	var file: String = project.path_join("from_godot/%s.glb" % level)
	var is_empty: bool = geometry.get_child_count() == 0
	var is_written: bool = (
		not is_empty
		and document.append_from_scene(geometry, state) == OK
		and DirAccess.make_dir_recursive_absolute(file.get_base_dir()) == OK
		and document.write_to_filesystem(state, file) == OK
	)
	geometry.free()
	if not is_written:
		return {"succeeded": false, "text": "The scene has no static meshes." if is_empty else "Cannot write " + file}
	var arguments: PackedStringArray = ["import", file, "--output=" + project, "--name=" + level]
	var existing: String = project.path_join("levels/%s.yaml" % level)
	if FileAccess.file_exists(existing):
		if "from_godot/" not in FileAccess.get_file_as_string(existing):
			return {"succeeded": false, "text": existing + " is another level; rename the scene or that level."}
		arguments.append("--again")
	return _run(program, arguments)


## Not OS.execute, which passes its arguments through a shell.
static func _run(program: String, arguments: PackedStringArray) -> Dictionary:
	var process: Dictionary = OS.execute_with_pipe(program, arguments, false)
	if process.is_empty():
		return {"succeeded": false, "text": "Cannot start " + program}
	var id: int = process["pid"]
	var output: PackedByteArray = []
	var is_running: bool = true
	while is_running:
		is_running = OS.is_process_running(id)
		OS.delay_msec(10)
		for pipe: FileAccess in [process["stdio"], process["stderr"]]:
			output.append_array(pipe.get_buffer(1 << 16))
	return {"succeeded": OS.get_process_exit_code(id) == 0, "text": output.get_string_from_utf8()}


static func _collect(node: Node, into: Node3D) -> void:
	var solid: Node3D = node as Node3D
	var moves: bool = node is CharacterBody3D or node is RigidBody3D or node is AnimatableBody3D
	var has_agent: bool = node.get_children().any(func(child: Node) -> bool: return child is WaywrightAgent)
	if moves or has_agent or node is Area3D or (solid != null and not solid.visible):
		return
	if node is MeshInstance3D:
		var original: MeshInstance3D = node
		var copy: MeshInstance3D = _add(original.mesh, original.global_transform, into)
		for surface: int in original.get_surface_override_material_count():
			copy.set_surface_override_material(surface, original.get_active_material(surface))
	elif node is CSGShape3D or node.is_class("GridMap"):
		# Transforms and meshes by turns. Only the root of a CSG tree has any.
		var parts: Array = node.call("get_meshes")
		for index: int in range(0, parts.size(), 2):
			var place: Transform3D = parts[index]
			var mesh: Mesh = parts[index + 1]
			_add(mesh, solid.global_transform * place, into)
	for child: Node in node.get_children():
		_collect(child, into)


static func _add(mesh: Mesh, place: Transform3D, into: Node3D) -> MeshInstance3D:
	var copy: MeshInstance3D = MeshInstance3D.new()
	copy.mesh = mesh
	copy.transform = place
	into.add_child(copy)
	return copy
