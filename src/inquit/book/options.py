"""Checking the options of a table or a chart."""

from inquit.core.options import one_of, whole_number

__all__ = ["one_of", "whole_number"]
