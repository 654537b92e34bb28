extends SceneTree
## Runs the function that the command line names, and prints what it gives.


func _initialize() -> void:
	await process_frame
	var arguments: Array = OS.get_cmdline_user_args()
	var case: String = arguments.pop_front()
	print("RESULT ", JSON.stringify(await callv(case, arguments)))
	quit()


func frames(count: int) -> void:
	for frame: int in count:
		await physics_frame


func world_of(sample: String) -> WaywrightWorld:
	var world: WaywrightWorld = WaywrightWorld.new()
	world.export_path = "res://exports/" + sample
	world.builds_scene = false
	world.advances = false
	root.add_child(world)
	return world


func play(file: String) -> Node:
	var packed: PackedScene = load(file)
	var scene: Node = packed.instantiate()
	root.add_child(scene)
	await frames(3)
	return scene


func ray(from: Vector3, to: Vector3) -> Dictionary:
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func press(key: Key, is_down: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func load_scripts() -> int:
	var count: int = 0
	for folder: String in ["res://", "res://addons/waywright"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd") and load(folder.path_join(file)) != null:
				count += 1
	return count


func hash_of(sample: String) -> String:
	var world: WaywrightWorld = world_of(sample)
	world.seed = 7
	world.builds_scene = true
	world.open()
	for tick: int in 300:
		world.step()
	return world.get_hash()


func dropped_export() -> Dictionary:
	var world: WaywrightWorld = await play("res://exports/heist/play.tscn")
	var bodies: Node = world.get_node("Scenery/Bodies")
	var guard: Node3D = bodies.get_node("Ash")
	var start: Vector3 = guard.position
	var result: Dictionary = {"bodies": bodies.get_child_count(), "door_stops_a_ray": []}
	var ground: Vector3 = ray(Vector3(5, 9, 31), Vector3(5, -9, 31))["position"]
	result["ground"] = roundi(ground.y)
	var door: Node3D = world.find_child("vault_door", true, false)
	var stops: Array = result["door_stops_a_ray"]
	for is_open: bool in [false, true]:
		world.set_door_open("vault_door", is_open)
		await frames(100)
		var across: Vector3 = Vector3(0.3, 0, 0.3)
		stops.append(not ray(door.position - across, door.position + across).is_empty())
	result["guard_moved"] = guard.position.distance_to(start) > 1
	world.despawn(world.find_entity("Ash"))
	await frames(3)
	result["after_despawn"] = bodies.get_child_count()
	return result


func side_view() -> Dictionary:
	var scene: Node = await play("res://caverns.tscn")
	var player: Node2D = scene.get_node("player")
	var start: Vector2 = player.position
	var down: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(start - Vector2(0, 20), start + Vector2(0, 99))
	var floor_point: Vector2 = root.world_2d.direct_space_state.intersect_ray(down)["position"]
	press(KEY_LEFT, true)
	await frames(20)
	return {"floor": roundi(floor_point.y - start.y), "ran": player.position.x < start.x - 32}


func own_functions() -> Dictionary:
	var world: WaywrightWorld = world_of("heist")
	var result: Dictionary = {}
	world.on_sense("can_hear", WaywrightWorld.Gives.BOOLEAN, func(asked: WaywrightCall) -> bool:
		var target: int = asked.get_argument("target")
		result["target"] = world.get_entity_name(target)
		asked.explain("a floorboard creaked")
		return world.get_entity_name(asked.get_entity()) == "Ash" and world.get_tick() > 20)
	world.on_action("follow_route", func(asked: WaywrightCall) -> void:
		asked.set_memory(0, asked.get_memory(0) + 1)
		if asked.get_memory(0) == 10:
			result["routes_followed"] = true
		asked.standard())
	world.state_changed.connect(func(entity: int, _from: String, to: String) -> void:
		if to.ends_with("suspicious"):
			result["alarmed"] = world.get_entity_name(entity) == "Ash")
	world.open()
	world.start_recording("user://own.wwrun")
	world.advance(1)
	var saved: PackedByteArray = world.save()
	world.advance(1)
	var later: String = world.get_hash()
	result["restored"] = world.restore(saved)
	world.advance(1)
	result["same_as_replay"] = world.get_hash() == later
	world.stop_recording()
	return result


func mistakes() -> Array[String]:
	var world: WaywrightWorld = world_of("heist")
	var faults: Array[String] = []
	world.faulted.connect(func(text: String) -> void: faults.append(text))
	world.export_path = "res://nowhere"
	world.open()
	world.export_path = "res://exports/heist"
	world.level = "manoor"
	world.open()
	world.native.step()
	world.level = ""
	world.on_sense("can_see", WaywrightWorld.Gives.NUMBER, func(_asked: WaywrightCall) -> int: return 1)
	world.open()
	world.free()
	return faults


func own_physics() -> Dictionary:
	var scene: Node = await play("res://heist.tscn")
	var world: WaywrightWorld = scene.get_node("WaywrightWorld")
	var guard: CharacterBody3D = CharacterBody3D.new()
	var agent: WaywrightAgent = WaywrightAgent.new()
	agent.npc_name = "Ash"
	agent.moved_by = WaywrightAgent.Mover.GAME
	guard.add_child(agent)
	guard.add_child(scene.get_node("player/Shape").duplicate())
	scene.add_child(guard)
	var start: Vector3 = guard.position
	for frame: int in 240:
		await physics_frame
		guard.velocity = agent.get_intent()
		guard.move_and_slide()
	var pose: PackedVector3Array = world.native.pose(agent.entity)
	var result: Dictionary = {"zone_heard": false}
	result["guard_follows"] = guard.position.distance_to(start) > 4 and pose[0].distance_to(guard.position) < 0.2

	# The thief walks to the lever and up the stairs, by the keys.
	var player: CharacterBody3D = scene.get_node("player")
	world.event_raised.connect(func(_sender: int, event: String, _place: Vector3, _data: Dictionary) -> void:
		result["zone_heard"] = result["zone_heard"] or event == "unlock")
	world.native.set_health(world.find_entity("player"), 1e6)
	press(KEY_W, true)
	for walk: Array in [[Vector3(29.5, 1, 9.5), Vector3(34.5, 1, 9)], [Vector3(27.5, 1, 9.5), Vector3(19.5, 4.5, 9.5)]]:
		var goal: Vector3 = walk[1]
		player.position = walk[0]
		player.look_at(Vector3(goal.x, 1, goal.z))
		await frames(130)
	result["upstairs"] = absf(player.position.y - 4.5) < 0.1
	return result


func attach(program: String, file: String) -> int:
	await play("res://heist.tscn")
	var id: int = OS.create_process(program, ["attach", "--record", file, "--ticks", "60"])
	press(KEY_W, true)
	while OS.is_process_running(id):
		await physics_frame
		OS.delay_msec(2)
	return OS.get_process_exit_code(id)


func send_scene(program: String, project: String) -> Array:
	var scene: Node3D = Node3D.new()
	scene.position.x = 10
	var slab: CSGBox3D = CSGBox3D.new()
	slab.size = Vector3(10, 1, 4)
	slab.position.y = -0.5
	var pillar: MeshInstance3D = MeshInstance3D.new()
	pillar.mesh = BoxMesh.new()
	pillar.position = Vector3(2, 1.5, 0)
	var ball: RigidBody3D = RigidBody3D.new()
	ball.position.y = 50
	ball.add_child(pillar.duplicate())
	for part: Node in [slab, pillar, ball]:
		scene.add_child(part)
	root.add_child(scene)
	await frames(3)
	var sender: Script = load("res://addons/waywright/level_sender.gd")
	var outcomes: Array = [sender.call("send", scene, "yard", project, program)]
	pillar.position.x = 8.5
	outcomes.append(sender.call("send", scene, "yard", project, program))
	outcomes.append(sender.call("send", ball, "yard", project, program))
	return outcomes.map(func(outcome: Dictionary) -> bool: return outcome["succeeded"])
