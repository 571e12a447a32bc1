"""Bengali gender-bias scorers and a gender-accuracy evaluator for machine translation."""

__version__ = "1.1.0"
