extends Polygon2D
## The arrows run and climb, and Space jumps. Waywright moves this body, as it does the NPCs.

@onready var _agent: WaywrightAgent = $WaywrightAgent


func _physics_process(_delta: float) -> void:
	if _agent.entity >= 0:
		var run: int = roundi(Input.get_axis("ui_left", "ui_right"))
		var climb: int = roundi(Input.get_axis("ui_down", "ui_up"))
		_agent.hold(run, climb, Input.is_action_pressed("ui_select"))
