@tool
extends RefCounted
## Finds Waywright's exports among a project's files.


static func find(folder: String = "res://") -> PackedStringArray:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return []
	var found: PackedStringArray = []
	var game: String = folder.path_join("game.yaml")
	# Another add-on may have a file of that name.
	if FileAccess.file_exists(game) and "\nneeds:" in FileAccess.get_file_as_string(game):
		found.append(folder)
	for inner: String in DirAccess.get_directories_at(folder):
		found.append_array(find(folder.path_join(inner)))
	return found


## Those that the library reads, which Godot does not take for resources.
static func files_of(folder: String) -> PackedStringArray:
	var files: PackedStringArray = [folder.path_join("game.yaml")]
	for inner: String in ["chunks", "terrain", "images"]:
		files.append_array(_files_under(folder.path_join(inner)))
	return files


static func _files_under(folder: String) -> PackedStringArray:
	var files: PackedStringArray = []
	if not DirAccess.dir_exists_absolute(folder):
		return files
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() != "import":
			files.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		files.append_array(_files_under(folder.path_join(inner)))
	return files
