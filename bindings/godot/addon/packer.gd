@tool
extends EditorExportPlugin
## Puts Waywright's exports into a packed game.

const ExportFolders = preload("export_folders.gd")


func _get_name() -> String:
	return "Waywright"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	for folder: String in ExportFolders.find():
		for file: String in ExportFolders.files_of(folder):
			add_file(file, FileAccess.get_file_as_bytes(file), false)
