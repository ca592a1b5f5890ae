"""Write frames to video, text and picture files."""
