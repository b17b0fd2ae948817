"""Between trees and cells that are given one by one: as tuples, in an array, or as rows of numbers."""
