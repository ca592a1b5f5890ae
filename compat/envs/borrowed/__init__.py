"""Box2D, MuJoCo and Atari envs: Gymnasium's and ale-py's, under gym's conventions and streams."""
