extends CharacterBody3D
## W, A, S and D walk, the arrows turn, Shift sneaks and Space throws a noise.

const SPEED: float = 4.5
const TURN_SPEED: float = 2.5
const GRAVITY: float = 20.0
const HIGHEST_STEP: float = 0.55
const DEEPEST_FALL: float = 10.0

@onready var _agent: WaywrightAgent = $WaywrightAgent
@onready var _task: Label = $Task
@onready var _last_footing: Vector3 = global_position


func _ready() -> void:
	_agent.world.state_changed.connect(_show_task)


func _physics_process(delta: float) -> void:
	if _agent.entity < 0 or _agent.get_health() <= 0:
		return
	rotate_y(Input.get_axis("ui_right", "ui_left") * TURN_SPEED * delta)
	_agent.sneaks = Input.is_physical_key_pressed(KEY_SHIFT)
	var way: Vector3 = Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
	var walk: Vector3 = basis * way * SPEED * (0.5 if _agent.sneaks else 1.0)
	velocity = walk + Vector3.UP * (velocity.y - GRAVITY * delta)
	_climb_step(walk * delta)
	move_and_slide()
	if is_on_floor():
		_last_footing = global_position - walk * 0.2
	elif global_position.y < _last_footing.y - DEEPEST_FALL:
		global_position = _last_footing
		velocity = Vector3.ZERO


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_select"):
		_agent.throw_noise(_agent.world.to_place(global_position - global_basis.z * 8))


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


## Stairs are made of voxels, which `move_and_slide` takes for walls.
func _climb_step(stride: Vector3) -> void:
	var rise: Vector3 = Vector3.UP * HIGHEST_STEP
	var here: Transform3D = global_transform.translated(Vector3.UP * 0.02)
	if is_on_floor() and test_move(here, stride) and not test_move(here, rise):
		if not test_move(here.translated(rise), stride.normalized() * 0.2):
			global_position += rise + stride


## The driver's state is the player's next task.
func _show_task(entity: int, _from: String, to: String) -> void:
	if entity == _agent.world.find_entity("Driver") and not to.contains("/record/"):
		_task.text = to.get_file().capitalize()
