"""Plan and install an old project's requirements, and write the stand-in wheels."""
