# yaml-language-server: $schema=../schema/clash-rules.schema.json
#
# Coordinates the architecture, structure and services of a building:
#   solidhit clash *.ifc --rules clash-rules.yaml

sets:
  # A class includes its subclasses: this is every duct, pipe, tray, fitting and terminal.
  services: { class: IfcDistributionElement }

  # It also includes the pieces of an element, such as the plates of a truss.
  # If each discipline has a file of its own, go by that: { file: '*-STR*.ifc' }.
  structure: { class: [IfcBeam, IfcColumn, IfcSlab, IfcElementAssembly] }

  # All the rest, so that no part goes unchecked.
  architecture: { exclude: [services, structure] }

# No check tests the pieces of one assembly, or a door or window with its wall.
except: [sameAssembly, host]

checks:
  - name: Structure
    within: structure
    tolerance: 2 mm

  - name: Architecture and structure
    between: [architecture, structure]
    tolerance: 5 mm
    minVolume: 100 cm3

  - name: Architecture
    within: architecture
    tolerance: 10 mm
    minVolume: 1 L

  # The services may come later, so these only warn if there are none.
  - name: Services and structure
    between: [services, structure]
    clearance: 25 mm
    optional: true

  - name: Services and architecture
    between: [services, architecture]
    tolerance: 10 mm
    minVolume: 100 cm3
    optional: true

  - name: Services
    within: services
    tolerance: 2 mm
    except: [sameSystem]
    optional: true
