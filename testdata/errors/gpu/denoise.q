mask = zeros 5
frames = zeros 70
smooth frames
output = zeros 40
smooth output
