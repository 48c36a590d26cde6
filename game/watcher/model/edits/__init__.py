"""The small edits that students' bugs need. They are only proposed here, and tried elsewhere."""
