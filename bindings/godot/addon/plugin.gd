@tool
extends EditorPlugin

const ExportFolders = preload("export_folders.gd")
const LevelSender = preload("level_sender.gd")
const Packer = preload("packer.gd")

const SEND: String = "Send Scene to Waywright"
const PROJECT_SETTING: String = "waywright/project_folder"
const PROGRAM_SETTING: String = "waywright/program"
const PLAY_SCENE: String = """[gd_scene format=3]

[ext_resource type="Script" path="res://addons/waywright/world.gd" id="1"]

[node name="WaywrightWorld" type="Node"]
script = ExtResource("1")
"""

var _packer: Packer = Packer.new()


func _enter_tree() -> void:
	_declare(PROJECT_SETTING, "../waywright")
	_declare(PROGRAM_SETTING, "waywright")
	add_export_plugin(_packer)
	add_tool_menu_item(SEND, _send_scene)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_add_play_scenes)
	_add_play_scenes()


func _exit_tree() -> void:
	remove_export_plugin(_packer)
	remove_tool_menu_item(SEND)
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_add_play_scenes)


func _declare(setting: String, usual: String) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, usual)
	ProjectSettings.set_initial_value(setting, usual)
	ProjectSettings.set_as_basic(setting, true)


func _add_play_scenes() -> void:
	for folder: String in ExportFolders.find():
		var scene: String = folder.path_join("play.tscn")
		var file: FileAccess = null if FileAccess.file_exists(scene) else FileAccess.open(scene, FileAccess.WRITE)
		if file != null:
			file.store_string(PLAY_SCENE)
			file.close()
			EditorInterface.get_resource_filesystem().update_file(scene)


func _send_scene() -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "Not Sent"
	dialog.dialog_text = "Open a scene and save it first."
	if scene != null and scene.scene_file_path != "":
		var project: String = ProjectSettings.get_setting(PROJECT_SETTING)
		if project.is_relative_path():
			project = ProjectSettings.globalize_path("res://").path_join(project).simplify_path()
		var level: String = scene.scene_file_path.get_file().get_basename()
		var program: String = ProjectSettings.get_setting(PROGRAM_SETTING)
		var outcome: Dictionary = LevelSender.send(scene, level, ProjectSettings.globalize_path(project), program)
		dialog.title = "Sent" if outcome["succeeded"] else "Not Sent"
		dialog.dialog_text = outcome["text"]
	EditorInterface.popup_dialog_centered(dialog)
	dialog.visibility_changed.connect(dialog.queue_free)
