from authoring import project as project
